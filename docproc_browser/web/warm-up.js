// What most pages use, loaded once into the runtime that every document starts from.
// Loading these files must not read the document, its origin or the clock, nor change what a page can see.
import { load } from "./host.js";

const FILES = `
  html/elements/document-level html/elements/script dom/document-type selectors/query dom/element-lookups html/document
  html/markup`;

for (const name of FILES.trim().split(/\s+/)) load(`${name}.js`);
