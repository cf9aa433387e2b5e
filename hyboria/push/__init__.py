"""The site as an installed app, and notices sent to a person's devices by web push."""
