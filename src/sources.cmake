target_sources(astrail PRIVATE)
