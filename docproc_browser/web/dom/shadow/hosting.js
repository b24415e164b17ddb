// What any element says about shadow trees. Apart from the rest, because pages ask without having one.
import { agent, load } from "../../host.js";
import { PARENT, SHADOW } from "../fields.js";

/** @partial Element */
export class ShadowHost {
  get shadowRoot() {
    return this[SHADOW]?.mode === "open" ? this[SHADOW] : null;
  }
  attachShadow(init) {
    return load("dom/shadow/shadow-root.js").attachShadow(this, init);
  }
}

/** @partial Element Text */
export class Slottable {
  get assignedSlot() {
    return this[PARENT]?.[SHADOW]?.mode === "open" ? agent.shadows.assignedSlotOf(this) : null;
  }
}
