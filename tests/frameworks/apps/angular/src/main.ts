import "zone.js";
import { provideHttpClient } from "@angular/common/http";
import { Component, provideZoneChangeDetection } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import {
  provideRouter,
  RouterLink,
  RouterOutlet,
  withComponentInputBinding,
  withViewTransitions,
} from "@angular/router";
import { Catalogue } from "./catalogue";

@Component({
  selector: "shop-root",
  imports: [RouterLink, RouterOutlet],
  template: `<a routerLink="/">All products</a><router-outlet />`,
})
class Root {}

const routes = [
  { path: "", component: Catalogue },
  { path: "offer", redirectTo: "products/lamp" },
  { path: "products/:id", loadComponent: () => import("./product") },
];
bootstrapApplication(Root, {
  providers: [
    provideZoneChangeDetection(),
    provideHttpClient(),
    provideRouter(routes, withComponentInputBinding(), withViewTransitions()),
  ],
});
