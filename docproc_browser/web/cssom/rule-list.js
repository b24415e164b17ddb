// Rules as records of their text, taken apart only when a script looks. https://drafts.csswg.org/cssom/#css-rules
import { host, load } from "../host.js";
import { IndexedList, createIndexed } from "../webidl/indexed.js";
import { includes, push, toSpliced, trim } from "../webidl/intrinsics.js";

/** @global */
export class CSSRuleList extends IndexedList {}

function textOf(keyword, prelude, body) {
  return `${keyword && `@${keyword} `}${prelude}${body === null ? ";" : `{${body}}`}`;
}

/** The children of a sheet or a rule. `onChange(index)` hears of each change from that index on. */
export class Rules {
  records = [];
  declarations = ""; // those that stand between the rules
  #list = null;
  constructor(sheet, parent, onChange) {
    this.sheet = sheet;
    this.parent = parent;
    this.onChange = onChange;
  }
  parse(text) {
    this.records = [];
    const items = text === "" ? [] : host("sheets.split", text);
    for (let i = 0; i < items.length; i++) {
      const { 0: keyword, 1: prelude, 2: body } = items[i];
      if (keyword === "" && body === null) this.declarations += `${prelude};`;
      else if (keyword !== "charset") push(this.records, { text: textOf(keyword, prelude, body), object: null });
    }
    return this;
  }
  get list() {
    return (this.#list ??= createIndexed(CSSRuleList, this));
  }
  length() {
    return this.records.length;
  }
  item(index) {
    const record = this.records[index];
    return record === undefined ? null : (record.object ??= load("cssom/rules.js").createRule(record, this));
  }
  /** Libraries insert thousands of rules, so only the outline is checked here. The cascade skips what is invalid. */
  insert(text, index) {
    const { length } = this.records;
    if (index > length) throw new DOMException(`There is no place ${index} among ${length} rules`, "IndexSizeError");
    if (!includes(text, "{") && trim(text)[0] !== "@")
      throw new DOMException("Failed to parse the rule", "SyntaxError");
    const record = { text: includes(text, "}") ? text : `${text}${includes(text, "{") ? "}" : ";"}`, object: null };
    if (index === length) this.records[length] = record;
    else this.records = toSpliced(this.records, index, 0, record);
    this.onChange(index);
    return index;
  }
  remove(index) {
    if (index >= this.records.length) throw new DOMException(`There is no rule ${index}`, "IndexSizeError");
    this.records = toSpliced(this.records, index, 1);
    this.onChange(index);
  }
  text(start = 0, end = Infinity) {
    let text = "";
    for (let i = start; i < end && i < this.records.length; i++) text += this.records[i].text;
    return text;
  }
}

/** Writes a rule's record anew from its parts. */
export function updateRecord({ record, siblings, keyword, prelude, children }) {
  record.text = textOf(keyword, prelude, children && children.declarations + children.text());
  siblings.onChange(Math.max(0, siblings.records.indexOf(record)));
}
