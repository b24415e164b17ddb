<script setup>
onMounted(() => navigateTo("/products/lamp", { replace: true }));
</script>

<template>
  <p>Finding the offer</p>
</template>
