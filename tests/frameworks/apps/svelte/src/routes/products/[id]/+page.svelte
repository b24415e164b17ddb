<script>
  const { data } = $props();
  let finish = $state();
</script>

<svelte:head><title>{data.name}</title></svelte:head>
<h1>{data.name}</h1>
{@html data.description}
<select bind:value={finish}>
  {#each data.finishes as name}<option>{name}</option>{/each}
</select>
<a href="/quote?finish={finish}">Ask for a quote</a>
