import Link from "next/link";
import { useEffect, useState } from "react";

export const getStaticProps = () => ({ props: { heading: "What our customers say about the brass lamp" } });

export default function Reviews({ heading }) {
  const [product, setProduct] = useState();
  useEffect(() => void fetch("/api/lamp.json").then(async (response) => setProduct(await response.json())), []);
  return (
    <main>
      <h1>{heading}</h1>
      {product?.reviews.map(({ id, text }) => (
        <Link key={id} href={{ pathname: "/reviews", query: { id } }}>
          {text}
        </Link>
      ))}
    </main>
  );
}
