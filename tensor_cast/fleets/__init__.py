"""From a forecast of several services to the hosts to buy, reserve and rent."""
