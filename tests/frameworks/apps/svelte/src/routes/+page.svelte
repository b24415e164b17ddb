<script>
  import { fade, slide } from "svelte/transition";

  const products = fetch("/api/products.json").then((response) => response.json());
  let hasArrived = $state(false);
</script>

{#await products}
  <p out:fade={{ duration: 50 }}>Loading</p>
{:then list}
  <ul in:slide={{ duration: 50 }} onintroend={() => (hasArrived = true)}>
    {#each list as { id, name, stock } (id)}
      <li class:gone={!stock}><a href="/products/{id}">{name}</a></li>
    {/each}
  </ul>
{/await}
{#if hasArrived}<p>That is everything.</p>{/if}

<style>
  .gone {
    opacity: 0.5;
  }
</style>
