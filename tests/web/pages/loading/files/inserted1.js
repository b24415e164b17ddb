/* global log */
log.push("inserted1 " + document.readyState);
