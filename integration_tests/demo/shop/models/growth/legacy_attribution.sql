select * from {{ ref('sessions') }}
