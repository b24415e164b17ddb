<script setup>
import { ref } from "vue";

const { id } = defineProps(["id"]);
const finish = ref("brushed");
const product = await (await fetch(`/api/${id}.json`)).json();
</script>

<template>
  <article>
    <h1>{{ product.name }}</h1>
    <div v-html="product.description" />
    <select v-model="finish">
      <option v-for="name in product.finishes" :key="name">{{ name }}</option>
    </select>
    <RouterLink :to="{ path: '/quote', query: { id, finish } }">Ask for a quote</RouterLink>
    <Teleport to="body">
      <q v-for="review in product.reviews" :key="review.id">{{ review.text }}</q>
    </Teleport>
  </article>
</template>

<style scoped>
h1 {
  color: darkgoldenrod;
}
</style>
