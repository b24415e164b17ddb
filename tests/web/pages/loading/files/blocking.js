/* global log */
log.push("blocking " + document.readyState);
