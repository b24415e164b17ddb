// The build's id is part of the URLs that expected/ lists, so it must not be random.
export default { output: "export", distDir: "dist", trailingSlash: true, generateBuildId: () => "shop" };
