import { render } from "preact";
import { ErrorBoundary, lazy, LocationProvider, Route, Router, useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import { useJson } from "./use-json.js";

function Catalogue() {
  const items = useJson("/api/products.json")?.map(({ id, name, stock }) => (
    <li key={id} style={{ opacity: stock ? 1 : 0.5 }}>
      <a href={`/products/${id}`}>{name}</a> {stock || "none"} left
    </li>
  ));
  return items ? <ul>{items}</ul> : <p>Loading</p>;
}

function Offer() {
  const { route } = useLocation();
  useEffect(() => route("/products/lamp", true), []);
}

render(
  <LocationProvider>
    <a href="/">All products</a>
    <ErrorBoundary>
      <Router>
        <Route path="/" component={Catalogue} />
        <Route path="/offer" component={Offer} />
        <Route path="/products/:id" component={lazy(() => import("./product.jsx"))} />
      </Router>
    </ErrorBoundary>
  </LocationProvider>,
  document.getElementById("app"),
);
