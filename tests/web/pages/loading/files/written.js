/* global log */
log.push("written " + document.readyState);
