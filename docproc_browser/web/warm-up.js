// What most pages use, loaded once into the runtime that every document starts from.
// Loading these files must not read the document, its origin or the clock, nor change what a page can see.
import { interfaceOf } from "./dom/create-element.js";
import { HTML_NS, SVG_NS } from "./dom/fields.js";
import { load } from "./host.js";

const FILES = `
  console/console cssom/computed-style cssom/style-declaration cssom-view/element-geometry dom/attr dom/clone
  dom/document-type dom/element-lookups dom/implementation dom/node-list dom/node-relations dom/parent-node
  dom/token-list ecmascript/array-sort fetch/fetch geometry/rect html/animation-frames html/collections html/document
  html/document-status html/error-events html/frames/window-relations html/global-attributes html/location html/markup
  html/custom-elements/registry html/messaging/message-port html/navigator/navigator
  html/named-elements html/structured-clone performance/performance
  selectors/pseudo-classes selectors/query
  url/url-search-params mathml/mathml-element cssom-view/boxes
  cssom-view/scrolling cssom-view/viewport html/forms/radio-groups ui-events/composition-event url/url xhr/xml-http-request`;
const TAGS = `
  a article b blockquote body br button code dd div dl dt em fieldset footer form h1 h2 h3 h4 head header hr html i
  iframe img input label li link main meta nav ol option p pre script section select span strong style table tbody td
  template textarea th thead title tr ul`;

for (const name of FILES.trim().split(/\s+/)) load(`${name}.js`);
for (const name of TAGS.trim().split(/\s+/)) interfaceOf(name, HTML_NS);
interfaceOf("svg", SVG_NS);
