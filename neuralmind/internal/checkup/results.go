package checkup

// The views of the commands, for the doors that describe their JSON.
type (
	StatusResult = statusView
	HealthResult = healthView
)
