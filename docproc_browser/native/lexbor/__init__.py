"""The binding to lexbor, the HTML parser inside selectolax."""
