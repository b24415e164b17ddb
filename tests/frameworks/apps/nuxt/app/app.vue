<template>
  <NuxtLink to="/">All products</NuxtLink>
  <NuxtPage />
</template>
