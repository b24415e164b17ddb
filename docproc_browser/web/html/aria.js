// https://w3c.github.io/aria/#ARIAMixin
import { Element } from "../dom/element.js";
import { ownKeys, slice, toLowerCase } from "../webidl/intrinsics.js";
import { reflect } from "./reflection.js";

/** @partial Element: role ariaAtomic ariaAutoComplete ariaBrailleLabel ariaBrailleRoleDescription ariaBusy
  ariaChecked ariaColCount ariaColIndex ariaColIndexText ariaColSpan ariaCurrent ariaDescription ariaDisabled
  ariaExpanded ariaHasPopup ariaHidden ariaInvalid ariaKeyShortcuts ariaLabel ariaLevel ariaLive ariaModal
  ariaMultiLine ariaMultiSelectable ariaOrientation ariaPlaceholder ariaPosInSet ariaPressed ariaReadOnly ariaRelevant
  ariaRequired ariaRoleDescription ariaRowCount ariaRowIndex ariaRowIndexText ariaRowSpan ariaSelected ariaSetSize
  ariaSort ariaValueMax ariaValueMin ariaValueNow ariaValueText */
export class AriaAttributes {}
reflect(AriaAttributes, { nullable: "role" });
for (const name of ownKeys(Element.prototype)) {
  if (typeof name === "string" && slice(name, 0, 4) === "aria")
    reflect(AriaAttributes, { nullable: `${name}=aria-${toLowerCase(slice(name, 4))}` });
}
