"use client";
import dynamic from "next/dynamic";
import Link from "next/link";
import { useEffect, useState } from "react";

const Delivery = dynamic(() => import("./delivery.jsx"), { ssr: false });

export default function Stock() {
  const [products, setProducts] = useState([]);
  useEffect(() => void fetch("/api/products.json").then(async (response) => setProducts(await response.json())), []);
  return (
    <section>
      {products.map(({ id, name }) => (
        <Link key={id} href={`/products/${id}`}>
          {name}
        </Link>
      ))}
      <Delivery />
    </section>
  );
}
