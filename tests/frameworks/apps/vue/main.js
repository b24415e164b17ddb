import { createApp } from "vue";
import { createRouter, createWebHistory } from "vue-router";
import App from "./App.vue";
import Catalogue from "./Catalogue.vue";

const routes = [
  { path: "/", component: Catalogue },
  { path: "/offer", redirect: "/products/lamp" },
  { path: "/products/:id", component: () => import("./Product.vue"), props: true },
];
const router = createRouter({ history: createWebHistory(), routes, scrollBehavior: () => ({ top: 0 }) });
createApp(App).use(router).mount("#app");
