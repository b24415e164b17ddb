import { Portal } from "@solidjs/web";
import { createMemo, createSignal, For } from "solid-js";

export default function Product(props) {
  const product = createMemo(async () => (await fetch(`/api/${props.params.id}.json`)).json());
  const [finish, setFinish] = createSignal("brushed");
  return (
    <article>
      <h1>{product().name}</h1>
      <div innerHTML={product().description} />
      <select value={finish()} onChange={(event) => setFinish(event.target.value)}>
        <For each={product().finishes}>{(name) => <option>{name}</option>}</For>
      </select>
      <a href={`/quote?finish=${finish()}`}>Ask for a quote</a>
      <Portal>
        <For each={product().reviews}>{(review) => <q>{review.text}</q>}</For>
      </Portal>
    </article>
  );
}
