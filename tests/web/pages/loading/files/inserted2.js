/* global log */
log.push("inserted2 " + document.readyState);
