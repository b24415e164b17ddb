/* global log */
log.push("defer2 " + document.readyState);
