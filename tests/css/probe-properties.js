// Asks the browser about each of its properties. engine/css/properties.py describes the rows.
(function () {
  const SAMPLES = {
    length: "7px",
    percentage: "70%",
    number: "1.5",
    integer: "2",
    time: "1s",
    angle: "1deg",
    color: "#123",
    image: "url(a)",
    string: '"a"',
    name: "zork",
    easing: "steps(2)",
  };
  const KEYWORDS =
    `none auto normal block inline inline-block flex inline-flex grid inline-grid table inline-table table-row
    table-cell table-caption table-column table-column-group table-row-group table-header-group table-footer-group
    list-item contents flow-root flow ruby ruby-text math -webkit-box -webkit-inline-box -webkit-flex -webkit-inline-flex
    static relative absolute fixed sticky visible hidden collapse separate scroll clip overlay left right top bottom center
    middle both start end inline-start inline-end justify -webkit-center -webkit-left -webkit-right baseline sub super
    text-top text-bottom flex-start flex-end self-start self-end stretch space-between space-around space-evenly
    anchor-center row column row-reverse column-reverse dense wrap nowrap wrap-reverse pre pre-wrap pre-line break-spaces
    preserve preserve-breaks balance pretty stable break-all keep-all break-word anywhere ellipsis manual solid dashed dotted
    double groove ridge inset outset wavy thin medium thick bold bolder lighter italic oblique small-caps condensed expanded
    xx-small x-small small large x-large xx-large xxx-large smaller larger uppercase lowercase capitalize underline overline
    line-through blink ltr rtl embed isolate isolate-override bidi-override plaintext horizontal vertical horizontal-tb
    vertical-rl vertical-lr mixed upright sideways min-content max-content fit-content -webkit-fill-available
    -webkit-min-content -webkit-max-content -webkit-fit-content content content-box border-box padding-box margin-box fill-box
    stroke-box view-box text all cover contain fill stroke scale-down repeat no-repeat repeat-x repeat-y space round local
    disc circle square decimal decimal-leading-zero inside outside default pointer move wait help progress crosshair cell
    copy alias not-allowed no-drop grab grabbing -webkit-grab -webkit-grabbing zoom-in zoom-out all-scroll context-menu
    col-resize row-resize n-resize e-resize s-resize w-resize ne-resize nw-resize se-resize sw-resize ew-resize ns-resize
    nesw-resize nwse-resize linear ease ease-in ease-out ease-in-out step-start step-end infinite reverse alternate
    alternate-reverse forwards backwards running paused allow-discrete flat preserve-3d smooth mandatory proximity x y
    pan-x pan-y pan-left pan-right pan-up pan-down pinch-zoom manipulation strict size inline-size layout style paint
    multiply screen darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color
    luminosity plus-lighter add subtract intersect exclude alpha luminance always avoid page avoid-page avoid-column clone
    slice show hide butt miter bevel nonzero evenodd non-scaling-stroke crispedges geometricprecision optimizespeed
    optimizelegibility pixelated crisp-edges antialiased subpixel-antialiased central hanging alphabetic ideographic
    text-before-edge text-after-edge painted visiblepainted visiblefill visiblestroke button textfield menulist checkbox
    radio light dark exact economy tabular-nums lining-nums open-quote close-quote subgrid from-font read-only
    read-write`.split(/\s+/);
  const parent = document.body.appendChild(document.createElement("div"));
  const child = parent.appendChild(document.createElement("span"));
  parent.hidden = true; // so that lengths are not those of a layout
  const { style } = document.createElement("div");
  const names = new Set(getComputedStyle(child));
  for (const key in style) {
    const name = key.replace(/^webkit/, "-webkit").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (CSS.supports(name, "inherit")) names.add(name);
  }

  function isInherited(name, values) {
    const computed = () => getComputedStyle(child).getPropertyValue(name);
    const before = computed();
    return values.some((value) => {
      parent.style.setProperty(name, value);
      const differs = computed() !== before && computed() === getComputedStyle(parent).getPropertyValue(name);
      parent.style.cssText = "";
      return differs;
    });
  }

  function describe(name) {
    style.cssText = `${name}: inherit`;
    const canonical = style.length === 1 ? style[0] : style.cssText.split(":")[0];
    if (canonical !== name && names.has(canonical)) return { alias: canonical };
    if (style.length > 1) return { longhands: [...style] };
    const accepts = (value) => CSS.supports(name, value);
    const kinds = Object.keys(SAMPLES).filter((kind) => accepts(SAMPLES[kind]));
    const keywords = kinds.includes("name") ? [] : KEYWORDS.filter(accepts);
    const inherited = isInherited(name, [...kinds.map((kind) => SAMPLES[kind]), ...keywords]);
    if (accepts("-1px") || accepts("-1") || accepts("-1s") || accepts("-1deg")) kinds.push("negative");
    child.style.cssText = `color: rgb(1, 2, 3); ${name.endsWith("-width") ? "border-style: solid" : ""}`;
    const initial = getComputedStyle(child)
      .getPropertyValue(name)
      .replace("rgb(1, 2, 3)", name === "color" ? "rgb(0, 0, 0)" : "currentcolor");
    child.style.cssText = "";
    return { initial, inherited, kinds: kinds.join(" "), keywords: keywords.join(" ") };
  }
  return Object.fromEntries([...names].filter((name) => name !== "all").map((name) => [name, describe(name)]));
})();
