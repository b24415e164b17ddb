<script setup>
import { onMounted, ref } from "vue";

const products = ref();
onMounted(async () => (products.value = await (await fetch("/api/products.json")).json()));
</script>

<template>
  <Transition mode="out-in">
    <TransitionGroup v-if="products" tag="ul" appear>
      <li v-for="{ id, name, price } in products" :key="id">
        <RouterLink :to="`/products/${id}`">{{ name }}</RouterLink> {{ price.toLocaleString("en-GB") }}
      </li>
    </TransitionGroup>
    <p v-else>Loading</p>
  </Transition>
</template>

<style scoped>
.v-leave-active {
  transition: opacity 0.1s;
}
.v-leave-to {
  opacity: 0;
}
</style>
