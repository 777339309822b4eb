select node_id, node_name, resource_type, parent_id, path, cost_center, relation_url, parents, exposures, reads_last_30_days
from {{ ca_mart('nodes') }}
