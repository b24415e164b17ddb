import { Router } from "@lit-labs/router";
import { Task } from "@lit/task";
import { css, html, LitElement } from "lit";
import { repeat } from "lit/directives/repeat.js";

class ShopApp extends LitElement {
  static styles = css`
    :host {
      display: block;
    }
  `;
  #products = new Task(this, { args: () => [], task: async () => (await fetch("/api/products.json")).json() });
  #router = new Router(this, [
    { path: "/", render: () => this.#products.render({ pending: () => "Loading", complete: this.#list }) },
    { path: "/offer", enter: () => this.#router.goto("/products/lamp").then(() => false) },
    {
      path: "/products/:id",
      enter: () => import("./product.js"),
      render: ({ id }) => html`<shop-product product=${id}>Free delivery</shop-product>`,
    },
  ]);

  #list(products) {
    const item = ({ id, name, stock }) => html`<li ?inert=${!stock}><a href="/products/${id}">${name}</a></li>`;
    return repeat(products, ({ id }) => id, item);
  }

  render() {
    return html`<main>${this.#router.outlet()}</main>
      <slot name="footer"></slot><slot name="legal">All prices include tax.</slot>`;
  }
}
customElements.define("shop-app", ShopApp);
