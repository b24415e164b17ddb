// Frames and pop-ups. https://html.spec.whatwg.org/multipage/document-sequences.html#navigables
//
// A navigable is shared between origins, so it has no prototype, and no page's object may refer to one. It has:
//   realm        that of its document, or null until something needs one
//   owner        the realm that made it; parent is that realm's navigable, or null for a pop-up
//   element      its frame element, for the owner's origin only
//   joinsRecord  whether its text and links may go into the record
import { allocateElement } from "../../dom/create-element.js";
import { HTML_NS, STATE } from "../../dom/fields.js";
import { appendUnseen, insert } from "../../dom/mutation.js";
import { host, realm } from "../../host.js";
import { NETWORK_DELAY, queueTask } from "../event-loop.js";
import { displayDocument, loadDocument } from "../lifecycle.js";
import { currentBaseUrl, withoutFragment } from "../urls.js";

const PATH = "html/frames/navigable.js";

export function createNavigable(element, name, onLoad) {
  const own = realm.navigable;
  const navigable = {
    __proto__: null,
    isTop: false,
    realm: null,
    owner: realm,
    parent: element === null ? null : own,
    element,
    name,
    depth: own.depth + 1,
    joinsRecord: own.joinsRecord,
    isInitial: true,
    pendingNavigation: null,
    onLoad() {
      setBlocking(navigable, false);
      onLoad();
    },
  };
  realm.frames[realm.frames.length] = navigable;
  return navigable;
}

/** A frame that is loading holds back its parent's load event. */
function setBlocking(navigable, blocks) {
  if (navigable.parent !== null) navigable.owner.loadBlockers += blocks - !!navigable.blocksOwner;
  navigable.blocksOwner = blocks;
}

function closeRealm(closing) {
  closing.closed = true;
  for (let i = 0; i < closing.frames.length; i++)
    if (closing.frames[i].realm !== null) closeRealm(closing.frames[i].realm);
}

export function destroyNavigable(navigable) {
  const { frames } = navigable.owner;
  let kept = 0;
  for (let i = 0; i < frames.length; i++) if (frames[i] !== navigable) frames[kept++] = frames[i];
  frames.length = kept;
  navigable.pendingNavigation = null;
  navigable.isClosed = true;
  setBlocking(navigable, false);
  if (navigable.realm !== null) closeRealm(navigable.realm);
}

/** Gives the navigable a new realm, of the origin of `source` or else of this realm. False at a limit. */
function replaceRealm(navigable, source) {
  const { maxFrameDepth, crossOriginFrames } = realm.settings;
  if (navigable.depth > maxFrameDepth) host("results.limit", `frames nested more than ${maxFrameDepth} deep`);
  const next = navigable.depth > maxFrameDepth ? null : host("frames.create_realm", source);
  if (next === null) return false;
  if (navigable.realm !== null) closeRealm(navigable.realm);
  const { owner } = navigable;
  navigable.realm = next;
  navigable.joinsRecord =
    owner.navigable.joinsRecord && (crossOriginFrames || next.origin === owner.origin || next.origin === "null");
  next.navigable = navigable;
  return true;
}

/** Runs in the new realm. */
export function displayBlankPage(baseUrl) {
  const document = displayDocument("text/html", "about:blank", "utf-8", baseUrl);
  const root = allocateElement(document, "html", HTML_NS);
  appendUnseen(root, allocateElement(document, "head", HTML_NS));
  appendUnseen(root, allocateElement(document, "body", HTML_NS));
  document[STATE].isQuirks = true;
  insert(document, root, null);
}

/** Runs in the new realm. */
export function displaySource(source, baseUrl) {
  loadDocument(source, baseUrl);
}

/** Calls an export in another realm for this one's page, which could climb from an error to the realm that made it. */
export function runIn(other, path, name, argument) {
  try {
    return other.load(path)[name](argument);
  } catch (error) {
    throw other.origin === realm.origin ? error : new RangeError("Maximum call stack size exceeded");
  }
}

/** The navigable's realm, made now if it is still the first blank page. Null at a limit. */
export function ensureRealm(navigable) {
  if (navigable.realm !== null) return navigable.realm;
  if (navigable.owner !== realm) return runIn(navigable.owner, PATH, "ensureRealm", navigable);
  if (replaceRealm(navigable, null)) navigable.realm.load(PATH).displayBlankPage(currentBaseUrl());
  return navigable.realm;
}

function display(navigable, source, origin, baseUrl) {
  // The first blank page hands its window on, so references taken before the load stay good.
  const keepsWindow = navigable.isInitial && navigable.realm?.origin === origin;
  if (!keepsWindow && !replaceRealm(navigable, source)) return navigable.onLoad();
  navigable.isInitial = false;
  navigable.referrer = origin === realm.origin ? realm.document[STATE].url : `${realm.origin}/`;
  return navigable.realm.load(PATH).displaySource(source, baseUrl);
}

function scheduleNavigation(navigable, steps) {
  const token = (navigable.pendingNavigation = steps);
  setBlocking(navigable, true);
  queueTask(() => {
    if (navigable.pendingNavigation === token) steps();
    else if (navigable.pendingNavigation === null) setBlocking(navigable, false);
  }, NETWORK_DELAY);
}

export function showMarkup(navigable, url, markup) {
  const baseUrl = currentBaseUrl();
  scheduleNavigation(navigable, () =>
    display(navigable, host("frames.from_markup", url, markup), realm.origin, baseUrl),
  );
}

/** The standard stops a frame from showing a document that one of its ancestors shows. */
function isShownAbove(navigable, url) {
  for (let above = navigable.parent; above !== null; above = above.parent) {
    if (
      above.realm.origin === realm.origin &&
      withoutFragment(above.realm.document[STATE].url) === withoutFragment(url)
    )
      return true;
  }
  return false;
}

export function loadInto(navigable, url) {
  if (url.startsWith("about:")) return showMarkup(navigable, "about:blank", "");
  return scheduleNavigation(navigable, () => {
    const found = isShownAbove(navigable, url) ? null : host("frames.fetch", url);
    if (found === null) navigable.onLoad();
    else display(navigable, found[0], found[1], null);
  });
}

export function topOf(navigable) {
  while (navigable.parent !== null) navigable = navigable.parent;
  return navigable;
}

/** The first navigable that passes `test`, from `start` down. */
export function searchNavigables(start, test) {
  if (test(start)) return start;
  const frames = start.realm?.frames;
  for (let i = 0; frames && i < frames.length; i++) {
    const found = searchNavigables(frames[i], test);
    if (found !== null) return found;
  }
  return null;
}

/** The top document's navigable, which a pop-up too descends from. */
export function rootNavigable() {
  let { navigable } = realm;
  while (!navigable.isTop) navigable = navigable.owner.navigable;
  return navigable;
}

/** What a link's target names; null means a new window. */
export function findNavigable(name) {
  const own = realm.navigable;
  const keyword = name.toLowerCase();
  if (keyword === "" || keyword === "_self") return own;
  if (keyword === "_parent") return own.parent ?? own;
  if (keyword === "_top") return topOf(own);
  const isNamed = (navigable) => navigable.name === name;
  return keyword === "_blank" ? null : (searchNavigables(own, isNamed) ?? searchNavigables(rootNavigable(), isNamed));
}
