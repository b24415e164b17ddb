import { createRouter, useNavigate } from "@solidjs/router";
import { render } from "@solidjs/web";
import { createMemo, For, lazy, Loading, Show } from "solid-js";

function Catalogue() {
  const products = createMemo(async () => (await fetch("/api/products.json")).json());
  return (
    <ul>
      <For each={products()}>
        {(product) => (
          <li>
            <a href={`/products/${product.id}`}>{product.name}</a>
            <Show when={product.stock} fallback="Sold out">
              {product.stock} left
            </Show>
          </li>
        )}
      </For>
    </ul>
  );
}

function Offer() {
  const navigate = useNavigate();
  setTimeout(() => navigate("/products/lamp", { replace: true }));
}

const Router = createRouter({
  routes: [
    { path: "/", component: Catalogue },
    { path: "/offer", component: Offer },
    { path: "/products/:id", component: lazy(() => import("./product.jsx")) },
  ],
});

function Layout(props) {
  return (
    <>
      <a href="/">All products</a>
      <Loading fallback={<p>Loading</p>}>{props.children}</Loading>
    </>
  );
}

render(() => <Router>{Layout}</Router>, document.getElementById("app"));
