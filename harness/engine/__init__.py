"""Plans, schedules, minimises and groups into findings; emits typed events."""
