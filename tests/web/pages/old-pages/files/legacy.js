document.write("Привет");
