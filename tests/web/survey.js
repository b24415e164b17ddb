// The text and anchors of the flat tree and of same-origin frames, as Chromium holds them.
(function () {
  const links = new Set();
  let documents;
  let text = "";
  function visit(node) {
    if (node.nodeType === Node.TEXT_NODE || node.nodeType === Node.CDATA_SECTION_NODE) text += node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || /^(script|style|noscript|template|title)$/.test(node.localName)) return;
    if (/^(a|area)$/.test(node.localName) && /^https?:/.test(node.href)) links.add(node.href.split("#")[0]);
    if (/^i?frame$/.test(node.localName)) {
      if (node.contentDocument) documents.push(node.contentDocument);
      return;
    }
    const assigned = node.localName === "slot" ? node.assignedNodes() : [];
    for (const child of assigned.length > 0 ? assigned : (node.shadowRoot ?? node).childNodes) visit(child);
  }
  function visitWithFrames({ documentElement }) {
    documents = [];
    visit(documentElement);
    documents.forEach(visitWithFrames);
  }
  visitWithFrames(document);
  return { text: text.replace(/\s+/g, " ").trim().toWellFormed(), links: [...links].sort() };
})();
