// check(name, compute) notes a value, or what its promise gives, for comparison with Chromium's.
(function () {
  const pending = [];
  const values = {};
  const { stringify } = JSON;
  const NativePromise = Promise;
  window.check = function (name, compute) {
    values[name] = "never settled";
    const note = (value) => (values[name] = value === undefined ? "undefined" : stringify(value));
    const fail = (error) => (values[name] = `throws ${error?.name}`);
    pending[pending.length] = (async () => compute())().then(note, fail);
  };
  window.finishChecks = async function () {
    const timeout = new NativePromise((resolve) => setTimeout(resolve, 3000));
    for (let i = 0; i < pending.length; i++) await NativePromise.race([pending[i], timeout]);
    return values;
  };
})();
