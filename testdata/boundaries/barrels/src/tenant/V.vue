<template><div/></template>
<script setup lang="ts">
import { cost } from "../platform/cost"; // want: layer-import
// duda:ignore layer-import fine here
import c from "../platform/cost";
</script>
