postMessage([location.search, new Request("http://site.test/?\u00e9").url]);
