<script setup>
useHead({ title: "Shop" });
const { data: products } = useFetch("/api/products.json", { server: false });
</script>

<template>
  <main>
    <h1>Furniture for small rooms</h1>
    <p>Everything here is made to order in our own workshop, and delivered within three weeks.</p>
    <NuxtLink v-for="{ id, name } in products" :key="id" :to="`/products/${id}`">{{ name }}</NuxtLink>
    <ClientOnly><LazyDelivery /></ClientOnly>
  </main>
</template>
