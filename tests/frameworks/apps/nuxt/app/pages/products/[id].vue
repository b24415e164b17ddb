<script setup>
const { id } = useRoute().params;
const { data: heading } = await useAsyncData(id, async () => `Ask about the ${id}`);
const quantity = useCookie("quantity", { default: () => 2 });
</script>

<template>
  <form>
    <h1>{{ heading }}</h1>
    <input v-model="quantity" type="number" />
    <NuxtLink :to="{ path: '/', query: { quantity } }">Back</NuxtLink>
  </form>
</template>
