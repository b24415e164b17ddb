importScripts("library.js");
onmessage = async ({ data, ports }) => {
  if (ports.length > 0) return ports[0].postMessage("through the port");
  const { name } = await (await fetch("data.json")).json();
  return postMessage([self.double(data.number), name, location.pathname, self.name]);
};
