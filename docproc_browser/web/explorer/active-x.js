// The ActiveX objects that pages create to fetch and read XML, or to detect Flash Player. No other exists.
import { load, realm } from "../host.js";
import { assign } from "../webidl/intrinsics.js";
import { XMLHttpRequest } from "../xhr/xml-http-request.js";

const msxml = () => load("explorer/msxml.js");

class XmlHttp extends XMLHttpRequest {
  /** Never null: an empty document stands for a response that is not XML. */
  get responseXML() {
    return msxml().asMsxmlDocument(super.responseXML);
  }
}

function createFlashPlayer() {
  const [major, minor, revision] = load("html/navigator/plugins.js").FLASH.description.match(/\d+/g);
  return { GetVariable: (name) => (name === "$version" ? `WIN ${major},${minor},${revision},0` : null) };
}

export function createObject(name) {
  if (/^(?:Microsoft|MSXML[23]?)\.(?:Server)?XMLHTTP(?:\.[\d.]+)?$/i.test(name)) return new XmlHttp();
  if (/^(?:Microsoft|MSXML[23]?)\.(?:FreeThreaded)?(?:XMLDOM|DOMDocument)(?:\.[\d.]+)?$/i.test(name))
    return msxml().asMsxmlDocument(null);
  if (realm.settings.flash && /^ShockwaveFlash\.ShockwaveFlash(?:\.\d+)?$/i.test(name)) return createFlashPlayer();
  throw assign(new Error("Automation server can't create object"), { number: -2146827859 });
}
