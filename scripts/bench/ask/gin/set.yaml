github: gin-gonic/gin
commit: d3ffc9985281dcf4d3bef604cce4e662b1a327a6
