// A page preprocessor for pages that show their content only to visitors with Adobe Reader, QuickTime or Windows Media
// Player. The plug-ins are listed beside those that are there already; nothing is played.
(function () {
  /** `suffixes` holds the file name extensions of each media type. */
  function plugin(name, filename, description, suffixes) {
    const mimeTypes = Object.keys(suffixes).map((type) => ({ type, suffixes: suffixes[type], description: name }));
    return { name, filename, description, mimeTypes };
  }

  navigator.plugins = [
    plugin("Adobe Acrobat", "nppdf32.dll", "Adobe PDF Plug-In For Firefox and Netscape 11.0.23", {
      "application/pdf": "pdf",
      "application/vnd.adobe.pdfxml": "pdfxml",
      "application/vnd.adobe.xdp+xml": "xdp",
      "application/vnd.adobe.xfdf": "xfdf",
      "application/vnd.fdf": "fdf",
    }),
    plugin("QuickTime Plug-in 7.7.9", "npqtplugin.dll", "The QuickTime Plugin plays multimedia content in web pages.", {
      "video/quicktime": "mov,qt",
      "video/mp4": "mp4",
      "video/mpeg": "mpeg,mpg",
      "audio/aiff": "aiff,aif",
      "audio/mpeg": "mp3",
      "audio/wav": "wav",
      "image/x-quicktime": "qtif,qti",
    }),
    plugin("Windows Media Player Plug-in Dynamic Link Library", "npdsplay.dll", "Npdsplay dll", {
      "application/asx": "asx",
      "application/x-mplayer2": "",
      "application/x-ms-wmp": "",
      "audio/x-ms-wma": "wma",
      "video/x-ms-asf": "asf,asx",
      "video/x-ms-asf-plugin": "",
      "video/x-ms-wmv": "wmv",
    }),
    ...navigator.plugins,
  ];
})();
