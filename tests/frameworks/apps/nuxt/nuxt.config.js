export default {
  compatibilityDate: "2026-01-01",
  buildId: "shop", // part of the URLs that expected/ lists, so it must not be random
  app: { pageTransition: { name: "page", mode: "out-in" } },
  nitro: { output: { publicDir: "dist" }, prerender: { routes: ["/offer", "/products/lamp"] } },
};
