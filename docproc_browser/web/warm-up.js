// What most pages use, loaded once into the runtime that every document starts from.
// Loading these files must not read the document, its origin or the clock, nor change what a page can see.
import { interfaceOf } from "./dom/create-element.js";
import { HTML_NS, SVG_NS } from "./dom/fields.js";
import { load } from "./host.js";

const FILES = `
  animations/awaited-ends animations/events console/console cssom-view/boxes cssom-view/element-geometry
  cssom-view/scrolling cssom-view/viewport cssom/computed-style cssom/style-declaration dom/attr dom/clone
  dom/document-type dom/element-lookups dom/implementation dom/node-list dom/node-relations dom/parent-node
  dom/token-list ecmascript/array-sort fetch/fetch geometry/rect html/animation-frames html/collections
  html/custom-elements/registry html/document html/document-status html/error-events html/forms/radio-groups
  html/frames/window-relations html/global-attributes html/location html/markup html/messaging/message-port
  html/named-elements html/navigator/navigator html/structured-clone mathml/mathml-element performance/performance
  selectors/pseudo-classes selectors/query ui-events/composition-event url/url url/url-search-params
  xhr/xml-http-request`;
const TAGS = `
  a article b blockquote body br button code dd div dl dt em fieldset footer form h1 h2 h3 h4 head header hr html i
  iframe img input label li link main meta nav ol option p pre script section select span strong style table tbody td
  template textarea th thead title tr ul`;

for (const name of FILES.trim().split(/\s+/)) load(`${name}.js`);
for (const name of TAGS.trim().split(/\s+/)) interfaceOf(name, HTML_NS);
interfaceOf("svg", SVG_NS);
