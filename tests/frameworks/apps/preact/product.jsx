import { useJson } from "./use-json.js";

export default function Product({ id }) {
  const product = useJson(`/api/${id}.json`);
  if (!product) return <p>Loading</p>;
  return (
    <form>
      <h1>{product.name}</h1>
      <div dangerouslySetInnerHTML={{ __html: product.description }} />
      {product.finishes.map((finish) => (
        <label key={finish}>
          <input type="radio" name="finish" value={finish} defaultChecked={finish === "aged"} /> {finish}
        </label>
      ))}
      <svg viewBox="0 0 80 20">
        <text y="15">{product.reviews.length} reviews</text>
      </svg>
    </form>
  );
}
