import "./gone.js"; window.brokenRan = true;
