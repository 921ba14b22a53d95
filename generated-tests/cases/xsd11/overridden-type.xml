<level>high</level>
