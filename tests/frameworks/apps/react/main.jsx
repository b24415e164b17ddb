import { createRoot } from "react-dom/client";
import { createBrowserRouter, Link, NavLink, Outlet, redirect, useLoaderData } from "react-router";
import { RouterProvider } from "react-router/dom";
import styled from "styled-components";

const Item = styled.li`
  opacity: ${({ $stock }) => ($stock ? 1 : 0.5)};
`;
const money = new Intl.NumberFormat("de-DE", { style: "currency", currency: "EUR" });

function Layout() {
  return (
    <>
      <NavLink to="/">{({ isActive }) => (isActive ? "All products" : "Back to the products")}</NavLink>
      <Outlet />
    </>
  );
}

function Catalogue() {
  return (
    <ul>
      {useLoaderData().map(({ id, name, price, stock }) => (
        <Item key={id} $stock={stock}>
          <Link to={`/products/${id}`}>{name}</Link> {money.format(price)}
        </Item>
      ))}
    </ul>
  );
}

const children = [
  {
    index: true,
    Component: Catalogue,
    loader: ({ request }) => fetch("/api/products.json", { signal: request.signal }),
  },
  { path: "offer", loader: () => redirect("/products/lamp") },
  { path: "products/:id", lazy: () => import("./product.jsx") },
];
const router = createBrowserRouter([{ Component: Layout, children }]);
createRoot(document.getElementById("app")).render(<RouterProvider router={router} />);
