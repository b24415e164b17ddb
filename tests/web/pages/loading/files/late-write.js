document.write("<i>never shown</i>");
