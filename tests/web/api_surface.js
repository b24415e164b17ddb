// Lists a browser's API, and tells which names of such a list another one lacks. See record_missing_apis.py.
window.listApis = () => {
  const names = [];
  const instances = {};
  const add = (owner, holder, skipped) =>
    names.push(...Object.getOwnPropertyNames(holder).flatMap((name) => (skipped.test(name) ? [] : `${owner}.${name}`)));
  for (const name of Object.getOwnPropertyNames(window)) {
    if (/^(listApis|findMissing|__)/.test(name)) continue;
    names.push(name);
    const value = window[name];
    if (typeof value === "function" && value.prototype) {
      add(name, value, /^(length|name|prototype|arguments|caller|\$.)$/);
      add(name, value.prototype, /^(constructor|__.*)$/);
    } else if (typeof value === "object" && value !== null && value !== window) {
      if (/^[A-Z]|^console$/.test(name)) add(name, value, /^$/);
      else if (value.constructor !== Object) instances[value.constructor.name] ??= name;
    }
  }
  return { names, instances };
};

// Members count only where their interface exists. Some live on the one instance, or on what a constructor makes.
window.findMissing = ({ names, instances }) => {
  RegExp.$1; // these appear once a script mentions them
  const observer = new MutationObserver(() => {});
  observer.observe(document.head, { attributes: true });
  document.head.id = "changed";
  const [record] = observer.takeRecords();
  const made = (Interface) => {
    if (Interface === MutationRecord) return record;
    try {
      return new Interface();
    } catch {
      return null;
    }
  };
  return names.filter((name) => {
    const [owner, member] = name.split(".");
    if (member === undefined) return !(owner in window);
    const Interface = window[owner];
    if (Interface === undefined || member in Interface || member in Object(Interface.prototype)) return false;
    return !(member in Object(owner in instances ? window[instances[owner]] : made(Interface)));
  });
};
