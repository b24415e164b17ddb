<script>
  const { children } = $props();
</script>

<a href="/">All products</a>
{@render children()}
