// checkLocales(name, compute) makes one check for each of the web's commonest locales.
window.checkLocales = function (name, compute) {
  const locales =
    "en-US en-GB en-IN de-DE de-CH fr-FR fr-CA es-ES es-MX it pt-BR pt-PT nl pl cs ru uk tr sv fi el ja-JP ko zh-CN " +
    "zh-TW ar he fa hi th vi id";
  for (const locale of locales.split(" ")) check(`${name} in ${locale}`, () => compute(locale));
};

// The result for each case, or the name of what it throws.
window.each = (cases, compute) =>
  cases.map((value) => {
    try {
      return compute(value);
    } catch (error) {
      return error.name;
    }
  });

window.brief = (parts) => parts.map((part) => Object.values(part).join("=")).join("|");
