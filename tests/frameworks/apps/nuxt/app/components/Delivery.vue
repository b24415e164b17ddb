<template>
  <a href="/delivery">Delivery times</a>
</template>
