import { Task } from "@lit/task";
import { html, LitElement } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";

class ShopProduct extends LitElement {
  static properties = { product: {} };
  #details = new Task(this, {
    args: () => [this.product],
    task: async ([id]) => (await fetch(`/api/${id}.json`)).json(),
  });

  render() {
    return this.#details.render({
      complete: ({ name, description, finishes }) => html`
        <h1>${name}</h1>
        <slot></slot>
        ${unsafeHTML(description)}
        <select>
          ${finishes.map((finish) => html`<option .selected=${finish === "aged"}>${finish}</option>`)}
        </select>
      `,
    });
  }
}
customElements.define("shop-product", ShopProduct);
