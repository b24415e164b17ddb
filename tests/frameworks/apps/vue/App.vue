<template>
  <RouterLink to="/">All products</RouterLink>
  <RouterView v-slot="{ Component }">
    <Suspense><component :is="Component" /></Suspense>
  </RouterView>
</template>
