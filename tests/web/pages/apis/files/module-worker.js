import "./library.js";
postMessage([self.double(4), import.meta.url]);
