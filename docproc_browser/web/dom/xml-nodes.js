// The nodes that only XML has. https://dom.spec.whatwg.org/#interface-cdatasection
import { CharacterData, Text, createCharacterData } from "./character-data.js";
import { validateElementName } from "./create-element.js";
import { Document, createDocument } from "./document.js";
import { CDATA_SECTION_NODE, NAME, PROCESSING_INSTRUCTION_NODE, STATE, TYPE } from "./fields.js";

/** @global */
export class XMLDocument extends Document {}

export function createXmlDocument(contentType, url = "about:blank") {
  return createDocument(contentType, url, XMLDocument);
}

/** @global */
export class CDATASection extends Text {
  get nodeName() {
    return "#cdata-section";
  }
}
CDATASection.prototype[TYPE] = CDATA_SECTION_NODE;

/** @global */
export class ProcessingInstruction extends CharacterData {
  get target() {
    return this[NAME];
  }
  get nodeName() {
    return this[NAME];
  }
}
ProcessingInstruction.prototype[TYPE] = PROCESSING_INSTRUCTION_NODE;

export function createInstruction(document, target, data) {
  const instruction = createCharacterData(ProcessingInstruction, document, data);
  instruction[NAME] = target;
  return instruction;
}

function without(terminator, data) {
  if (data.includes(terminator)) throw new DOMException(`The data contains '${terminator}'`, "InvalidCharacterError");
  return data;
}

/** @partial Document */
export class XmlNodeCreation {
  createCDATASection(data) {
    if (this[STATE].isHtml) throw new DOMException("HTML documents have no CDATA sections", "NotSupportedError");
    return createCharacterData(CDATASection, this, without("]]>", `${data}`));
  }
  createProcessingInstruction(target, data) {
    return createInstruction(this, validateElementName(`${target}`), without("?>", `${data}`));
  }
}
